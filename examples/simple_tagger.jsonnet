// The encoder inside AllenNLP's own tagger.
local base = import 'base.libsonnet';

base.training(base.tagged) + {
  dataset_reader: { type: 'sequence_tagging', word_tag_delimiter: '/' },
  model: { type: 'simple_tagger', text_field_embedder: base.embedder, encoder: base.encoder },
}
