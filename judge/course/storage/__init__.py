"""course.db"""
