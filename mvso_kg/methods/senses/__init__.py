"""What ANPs mean: the senses of their words, and the links and clusters that follow."""
