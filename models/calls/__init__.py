"""The examples and the fitting of `calls.npz`."""
