"""The Lark grammars and their vocabularies."""
