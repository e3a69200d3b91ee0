"""Exported models: one file with graphs for ONNX Runtime, and no code."""
