"""The marts give codes and numbers. These modules put them in words."""
