"""Simulated tables and games of Twin It!"""
