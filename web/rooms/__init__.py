"""Who sits at which table, on which device, between games and during them."""
