// The four heads on AllenNLP's own LSTM, whose one output they all read.
local base = import 'base.libsonnet';

base.training(base.conllu) + {
  dataset_reader: { type: 'sshm_conllu', tag_columns: { ner: 11 } },
  model: {
    type: 'sshm',
    text_field_embedder: base.embedder,
    encoder: { type: 'lstm', input_size: 32, hidden_size: 32, bidirectional: true },
    tasks: [
      { name: 'pos', head: { type: 'sshm_pos' } },
      { name: 'dep', head: { type: 'sshm_dep', arc_dim: 32, relation_dim: 16 } },
      { name: 'pre', head: { type: 'sshm_pre' } },
      { name: 'srl', head: { type: 'sshm_srl', role_dim: 32 }, inputs: { selected: 'pre.positives' } },
    ],
  },
  trainer+: { callbacks: [{ type: 'sshm_transition_counts' }] },
}
