"""The workspace: its records and settings, and the build that turns them into published marts."""
