// The compact recipe with some of its eight heads shared. Every stage is as deep in its private
// module as in the shared one, so depth and width are the same at every ratio.
local compact = import '../compact.jsonnet';

function(shared_heads) compact {
  model+: {
    encoder+: {
      local depth = self.shared_layers,
      shared_heads: shared_heads,
      stages: [
        stage { num_layers: if 'shared_layers' in stage then stage.shared_layers else depth }
        for stage in super.stages
      ],
    },
  },
}
