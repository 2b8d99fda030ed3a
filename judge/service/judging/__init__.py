"""From a stored submission to its judgement: the queue, retries, rejudges and trial runs."""
