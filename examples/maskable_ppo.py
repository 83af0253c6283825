"""Trains sb3-contrib's MaskablePPO on Coyote, and enters it in a tournament. Par is 16.7%."""

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import parlor

game = parlor.Game("coyote")
envs = DummyVecEnv([lambda: parlor.env.gymnasium(game, opponents="sampler")] * 32)

# The network is too small to gain from threads. Parlor's models have ReLUs, and SB3's default tanh.
torch.set_num_threads(1)
shape = {"net_arch": [64, 64], "activation_fn": torch.nn.ReLU}
learner = MaskablePPO(
    "MlpPolicy",
    envs,
    learning_rate=2e-3,
    n_steps=128,
    batch_size=512,
    n_epochs=4,
    policy_kwargs=shape,
    seed=0,
    device="cpu",
)
learner.learn(total_timesteps=60_000)

layers = [learner.policy.mlp_extractor.policy_net, learner.policy.action_net]
model = parlor.save_model(game, layers, "runs/ppo.safetensors")
agents: dict[str, parlor.AgentLike] = {"ppo": model, "sampler": "sampler", "margin": "margin"}
results = parlor.tournament(game, agents, games=3000, format="gauntlet")
print(results)
