// The encoder inside the biaffine parser of allennlp-models.
local base = import 'base.libsonnet';

base.training(base.conllu) + {
  dataset_reader: { type: 'universal_dependencies', use_language_specific_pos: true },
  model: {
    type: 'biaffine_parser',
    text_field_embedder: base.embedder,
    encoder: base.encoder,
    arc_representation_dim: 32,
    tag_representation_dim: 16,
  },
}
