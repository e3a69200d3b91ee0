// compact.jsonnet with predicate senses, which the official score requires.
(import 'compact.jsonnet') + (import 'lib/common.libsonnet').senses
