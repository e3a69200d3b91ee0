"""Layers and algorithms: tensors in, tensors out, with no vocabulary and no registration."""
