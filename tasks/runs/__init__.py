"""What every run has, whatever its stages: its shared state, its recorded versions, and its closing advice."""
