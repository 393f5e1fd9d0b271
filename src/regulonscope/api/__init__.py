"""The Python API. `regulonscope` itself offers all of its names."""
