"""From records to results: sentences, batches, and what a back end must do."""
