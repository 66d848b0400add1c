"""The pages of the manual that are made from the code. Each function yields one page's blocks."""
