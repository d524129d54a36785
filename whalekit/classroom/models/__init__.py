"""One model for each lesson. Each does its sums with the rules of its game; its words are in data/lessons."""
