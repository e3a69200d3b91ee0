// The paper's model, narrowed, with 8 of its 8 heads shared.
(import '../lib/narrow.libsonnet')(shared_heads=8)
