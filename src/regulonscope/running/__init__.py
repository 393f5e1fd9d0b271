"""What surrounds the steps of a run: its record, its folder, and what its jobs need."""
