"""The readings that a sentence's own words allow, in their order. The model chooses among them.

Only function words and parts of speech are consulted: "if", "unless", "every", "or", "not".
"""
