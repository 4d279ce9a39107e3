"""Photos and a graph together: describing, detecting, searching, training and downloading."""
