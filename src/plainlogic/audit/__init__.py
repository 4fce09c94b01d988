"""Where the halves meet: a fitted model as logic, proofs about it, and its evaluation."""
