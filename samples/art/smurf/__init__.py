"""Our own deck for the Smurf rules: Cat, Mouse, Elephant and Dragon."""
