// The compact recipe with some of its eight heads shared. Every stage is as deep in its private
// module as in the shared one, so depth and width are the same at every ratio.
local compact = import '../compact.jsonnet';

local depth = compact.model.encoder.shared_layers;

function(shared_heads) compact {
  model+: {
    encoder+: {
      shared_heads: shared_heads,
      stages: [
        local layers = if 'shared_layers' in stage then stage.shared_layers else depth;
        { [key]: stage[key] for key in std.objectFields(stage) if key != 'shared_layers' }
        + { default_layers: layers, [if shared_heads > 0 then 'shared_layers']: layers }
        for stage in super.stages
      ],
    },
  },
}
