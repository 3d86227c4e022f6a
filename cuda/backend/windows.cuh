// The little that a library needs from the C runtime on Windows. Elsewhere the process supplies it at load time.
// Linking the real runtime would have zig build it first, which takes far longer than the kernels do.

#if defined(_WIN32) && defined(__x86_64__)
extern "C" {

int DllMainCRTStartup(void*, unsigned, void*) { return 1; }

// The compiler turns plain loops and struct copies into calls of these three.
void* memset(void* target, int byte, u64 size) {
  void* at = target;
  asm volatile("rep stosb" : "+D"(at), "+c"(size) : "a"(byte) : "memory");
  return target;
}

void* memcpy(void* target, const void* source, u64 size) {
  void* at = target;
  asm volatile("rep movsb" : "+D"(at), "+S"(source), "+c"(size) : : "memory");
  return target;
}

void* memmove(void* target, const void* source, u64 size) {
  if (target <= source) return memcpy(target, source, size);
  while (size--) ((volatile u8*)target)[size] = ((const u8*)source)[size];
  return target;
}

// Windows grows a stack only a page at a time, so a function with a frame of rax bytes has each page touched first.
__attribute__((naked)) void ___chkstk_ms() {
  asm("  push %rcx\n"
      "  xor %ecx, %ecx\n"
      "1: sub $4096, %rcx\n"
      "  testb $0, (%rsp, %rcx)\n"
      "  add %rax, %rcx\n"
      "  jle 2f\n"
      "  sub %rax, %rcx\n"
      "  jmp 1b\n"
      "2: pop %rcx\n"
      "  ret");
}
}
#endif
