"""What any game needs: the driver, the store and names."""
