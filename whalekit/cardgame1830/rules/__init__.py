"""The rules of 1830 Cardgame. They state facts, as typed obstacles and events; `words` tells them."""
