// The four heads inside AllenNLP's MultiTaskModel, where each task could have its own corpus.
local base = import 'base.libsonnet';

local heads = {
  pos: { type: 'sshm_pos', input_dim: 32 },
  dep: { type: 'sshm_dep', input_dim: 32, arc_dim: 32, relation_dim: 16 },
  pre: { type: 'sshm_pre', input_dim: 32 },
  srl: { type: 'sshm_srl', input_dim: 32, role_dim: 32 },
};
local for_each_task(value) = { [task]: value for task in std.objectFields(heads) };

base.training(for_each_task(base.conllu)) + {
  dataset_reader: {
    type: 'multitask',
    readers: for_each_task({ type: 'sshm_conllu', tag_columns: { ner: 11 } }),
  },
  data_loader: { type: 'multitask', scheduler: { batch_size: 10 } },
  model: {
    type: 'multitask',
    backbone: { type: 'sshm_backbone', text_field_embedder: base.embedder, encoder: base.encoder },
    heads: heads,
    // From the reader's fields to each head's arguments.
    arg_name_mapping: {
      pos: { pos_labels: 'labels' },
      dep: { dep_heads: 'heads', dep_labels: 'labels' },
      pre: { pre_labels: 'labels' },
      srl: { srl_predicates: 'predicates', srl_labels: 'labels', srl_given: 'given' },
    },
  },
  trainer+: { callbacks: [{ type: 'sshm_transition_counts' }] },
}
