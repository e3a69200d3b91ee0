// The compact recipe with 0 of its 8 heads shared.
(import '../lib/sharing.libsonnet')(shared_heads=0)
