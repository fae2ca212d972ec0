"""Will this fight kill my party?"""
