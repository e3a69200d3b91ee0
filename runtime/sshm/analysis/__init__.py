"""From records to results: batching, the back ends, and phrases."""
