"""Arrays, kernels and launches, on one CUDA and one CPU back end. No GL and no scenes."""
