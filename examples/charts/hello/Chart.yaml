apiVersion: v2
name: hello
description: A web server that greets its visitors
version: 1.1.0
appVersion: '2.0'
