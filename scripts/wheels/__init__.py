"""The parts of check_wheels.py."""
