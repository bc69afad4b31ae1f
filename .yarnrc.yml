nodeLinker: node-modules
enableTelemetry: false
# No dependency needs an install script: native code comes prebuilt in its package.
enableScripts: false
