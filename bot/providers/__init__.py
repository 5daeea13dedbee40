"""Reaches the seats' models over HTTP (`wire`), through programs (`programs`) or here (`local`).

`panel` is the way in. `seating` picks each seat's route, and `retries` sends its calls.
"""
