// Every layer from raw text: words, XPOS, UPOS, names, the tree, predicates, roles and status.
// It is the compact hierarchy above a stage of characters, for JSON lines or CoNLL-U.
local compact = import 'compact.libsonnet';

{
  reader(token_indexers):: {
    type: 'sshm_conllu',
    characters: true,
    tag_columns: { upos: 4 },
    misc_tags: ['ner'],
    frame_tags: ['status'],
    token_indexers: token_indexers,
  },

  settings(width, token_embedders, characters, dropout, srl_layers=1):: compact.settings(width, srl_layers, srl_weight=1) + {
    vocabulary: {},
    model+: {
      text_field_embedder: { token_embedders: token_embedders },
      characters: characters { dropout: dropout },
      encoder+: { dropout: dropout, shortcut_dropout: dropout },
      local tagger(name, type, stage) = {
        name: name,
        stage: stage,
        optional: true,
        head: { type: type, hidden_dim: width / 2, dropout: dropout, label_smoothing: 0 },
      },
      local tasks = { [task.name]: task { head+: { dropout: dropout } } for task in super.tasks },
      tasks: [
        { name: 'seg', weight: 2, head: { type: 'sshm_seg', hidden_dim: width / 2, dropout: dropout } },
        tagger('pos', 'sshm_pos', 'pos') { weight: 0.5 },
        tagger('upos', 'sshm_tagger', 'pos') { weight: 0.5 },
        tasks.dep { head+: { diagonal_relations: true, relation_dim: width / 2 } },
        tagger('ner', 'sshm_entities', 'dep') { weight: 2 },
        tasks.pre,
        tasks.srl { head+: { unique_roles: ['A0', 'A1', 'A2'], threshold: 0.4 } },
        {
          name: 'status',
          stage: 'srl',
          optional: true,
          weight: 0.5,
          head: { type: 'sshm_frame_tagger', hidden_dim: width / 2, dropout: dropout },
          inputs: { selected: 'pre.positives' },
        },
      ],
      macro: ['seg_f1', 'dep_las', 'ner_f1', 'srl_f1', 'status_accuracy'],
    },
  },
}
