apiVersion: v2
name: shop
description: A web service with a migration that runs before each install and upgrade
version: 0.1.0
