// The smallest kernel there is. `diorama doctor` runs it to see that a back end works.

KERNEL square(i64 i, int* squares) { squares[i] = i * i; }
