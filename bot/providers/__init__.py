"""How the seats are reached: one module for each protocol, wrapped in tries, cost and the deadline."""
