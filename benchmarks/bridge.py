"""Frame times with interop against copying, at 1920×1080 on CUDA: `python -m benchmarks.bridge`."""

from benchmarks.harness import report, time_frames

CASES = ("ocean", "ocean --ships 10000", "spray --keys wait:1000", "tanks --tanks 100000", "city --citizens 1e6")


def main() -> None:
    for case in CASES:
        for how in ("--interop", "--no-interop"):
            report(f"{case} {how}", time_frames([*case.split(), how, "--backend=cuda"], frames=40).total, "ms")


if __name__ == "__main__":
    main()
