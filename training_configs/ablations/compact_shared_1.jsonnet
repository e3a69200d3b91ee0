// The compact recipe with 1 of its 8 heads shared.
(import '../lib/sharing.libsonnet')(shared_heads=1)
