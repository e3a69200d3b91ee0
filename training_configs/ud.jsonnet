// XPOS, UPOS and trees from any Universal Dependencies treebank. Arcs may cross. A treebank without
// XPOS gives a model without that layer.
local common = import 'lib/common.libsonnet';
local compact = import 'lib/compact.libsonnet';

common.data(compact.reader { type: 'sshm_conllu', tag_columns: { upos: 4 } })
+ compact.settings(width=192)
+ {
  model+: {
    encoder+: { stages: [super.stages[0], super.stages[1] { label_shortcuts: ['pos', 'upos'] }] },
    local tasks = { [task.name]: task for task in super.tasks },
    tasks: [
      tasks.pos { weight: 0.5 },
      tasks.pos { name: 'upos', stage: 'pos', weight: 0.5, head+: { type: 'sshm_tagger' } },
      tasks.dep { head+: { decoding: 'tree' } },
    ],
    macro: ['dep_las'],
  },
}
