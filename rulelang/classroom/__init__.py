"""A class: several tables of Impossible Poker that race for one secret, run by one teacher."""
