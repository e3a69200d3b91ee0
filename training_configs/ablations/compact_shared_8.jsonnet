// The compact recipe with 8 of its 8 heads shared.
(import '../lib/sharing.libsonnet')(shared_heads=8)
