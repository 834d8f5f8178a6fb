"""Lark, its forests and the vocabularies. Nothing else knows the insides of Lark."""
