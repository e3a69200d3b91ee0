// The recommended model without pretraining. It trains on a laptop.
local common = import 'lib/common.libsonnet';
local compact = import 'lib/compact.libsonnet';

common.data(compact.reader) + compact.settings(width=192)
