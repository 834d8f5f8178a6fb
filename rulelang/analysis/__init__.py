"""What a rule set does: comparing, checking, generating, solving and asking."""
