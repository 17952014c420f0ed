"""Is one version better than another?"""
