// conll2009.jsonnet with predicate senses, which the official score requires.
(import 'conll2009.jsonnet') + (import 'lib/common.libsonnet').senses
