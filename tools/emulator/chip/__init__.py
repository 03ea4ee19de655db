"""The SAMD51 and the parts on its pins, as much of each as CircuitPython uses."""
