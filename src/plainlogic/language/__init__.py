"""Language models behind one protocol, and the grammars that constrain them."""
