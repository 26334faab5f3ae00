"""Work on the checks that runs have recorded: labelling them, and putting them to other judges."""
