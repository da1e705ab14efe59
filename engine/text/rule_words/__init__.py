"""Rules in words. Every card that explains an effect is written here, from the rules that play."""
