"""What the rest of the program knows of this method."""

from regulonscope.methods import About, Cost

ABOUT = About(Cost(always=10, whole_genome=10, per_list=15, panel_share=0), account=None)
